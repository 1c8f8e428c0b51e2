"""A site as a SCORM 1.2 package, which an LMS such as Moodle or Canvas can import."""

from xml.etree.ElementTree import Element, SubElement, tostring

from ui.course.lessons.lesson_file import Lesson
from ui.course.publishing import site_scripts
from ui.course.publishing.lesson_site import Site

_NAMESPACES = {
    "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
    "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
}


def scorm_files(lesson: Lesson, site: Site) -> dict[str, bytes]:
    # The first script stays in effect if the second finds no LMS.
    results = site_scripts.asset("results_file.js") + site_scripts.asset("results_scorm.js")
    files = site.files | {"results.js": results.encode()}
    return {"imsmanifest.xml": _manifest(lesson, sorted(files))} | files


def _manifest(lesson: Lesson, names: list[str]) -> bytes:
    title = "".join(filter(str.isprintable, lesson.title))[:200] or "Lesson"
    manifest = Element("manifest", _NAMESPACES, identifier=f"glovelab-{lesson.id}", version="1")
    metadata = SubElement(manifest, "metadata")
    SubElement(metadata, "schema").text = "ADL SCORM"
    SubElement(metadata, "schemaversion").text = "1.2"
    organizations = SubElement(manifest, "organizations", default="course")
    organization = SubElement(organizations, "organization", identifier="course")
    SubElement(organization, "title").text = title
    item = SubElement(organization, "item", identifier="lesson", identifierref="site")
    SubElement(item, "title").text = title
    kind = {"type": "webcontent", "adlcp:scormtype": "sco"}
    resources = SubElement(manifest, "resources")
    resource = SubElement(resources, "resource", kind, identifier="site", href="index.html")
    for name in names:
        SubElement(resource, "file", href=name)
    return tostring(manifest, "utf-8", xml_declaration=True)
