import io
import zipfile

import pytest

from engine.progress import SILENT
from engine.text.metadata_options import MetadataTable
from engine.text.reading_options import Reading
from tests.pages.corpus.test_corpus_page import labelled, source, uploaded
from tests.workspace_files import export_workspace
from ui.frame import view
from ui.frame.report.provenance import line_of
from ui.runtime import import_jobs, metadata_jobs
from ui.runtime.data_source import DataSource
from ui.runtime.server_state import LOCAL_VISITOR, library

FILES = {
    f"Session {year - 1945}/{who}_{year - 1945}_{year}.txt": "Mr. President, the colour of the sea"
    for who in ("AUS", "FJI", "TUV")
    for year in (1970, 1971)
}
SEAS = b"iso,sea\nAUS,Tasman\nFJI,Koro\nTUV,Pacific\nFRA,Unpublished\n"


def with_table():
    made = uploaded(FILES)
    table = metadata_jobs.read_table(("seas.csv", io.BytesIO(SEAS)), progress=SILENT)
    attached = MetadataTable.of("seas.csv", table, {"iso": "country"})
    reading = Reading(name_pattern="{country}_{}_{year}", metadata=(attached,))
    metadata_jobs.change_metadata(made, library().load(made), reading, LOCAL_VISITOR, SILENT)
    return made


def test_columns_are_named_grouped_and_removed_in_place(open_page):
    made = uploaded(FILES)
    app = open_page("corpus", corpus=made, show="metadata")
    app.main.text_input[0].set_value("country")
    labelled(app.button, "Add these columns").click().run()
    assert list(library().load(made).metadata) == ["folder", "country", "session", "year"]
    app = open_page("corpus", corpus=made, show="metadata", columns="groups")
    labelled(app.text_input, "New column").set_value("bloc")
    labelled(app.text_input, "Name of group 1").set_value("Islands")
    labelled(app.multiselect, "Values of group 1").set_value(["fji, TUV"])
    labelled(app.button, "Save the groups").click().run()
    assert library().load(made).metadata["bloc"] == ["Other", "Islands", "Islands"] * 2
    labelled(app.button, "Remove").click().run()  # the groups need the file names
    assert "no column “country”" in app.warning[0].value
    [button for button in app.button if button.label == "Remove"][1].click().run()
    assert (source(app), "bloc" in library().load(made).metadata) == (made, False)


def test_a_sample_is_copied_with_its_runs_and_notes(open_page):
    open_page("train", corpus="bank")
    library().put_note(LOCAL_VISITOR, "bank", "day first", "topic", True)
    app = open_page("corpus", corpus="bank", show="metadata", columns="labels")
    app.multiselect[0].set_value(["topic"]).run()
    labelled(app.button, "Use these labels").click().run()
    made = source(app)
    assert library().load(made).label_columns == ("topic",)
    assert library().notes.get(LOCAL_VISITOR, made, "day first", "topic")
    names = [{run.name for run in library().runs(LOCAL_VISITOR, each)} for each in ("bank", made)]
    assert names[0] == names[1] != set()


@pytest.mark.filterwarnings("ignore:seas.csv")
def test_reading_again_and_the_reports_python_keep_the_columns(tmp_path, monkeypatch):
    made = with_table()
    for name, text in {**FILES, "seas.csv": SEAS.decode()}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    code = line_of(DataSource.corpus, view.of_source(made)).code(str)
    reading = import_jobs.own_origin(made, LOCAL_VISITOR).reading
    again = import_jobs.read_again(made, reading, LOCAL_VISITOR, SILENT)
    for corpus in (eval(code, {"engine": __import__("engine")}), library().load(again)):
        assert corpus.metadata["sea"] == ["Tasman", "Koro", "Pacific"] * 2


def test_others_get_the_joined_columns_but_not_the_table(empty_server, tmp_path):
    made = with_table()
    reading = metadata_jobs.saved_reading(made, "guest")
    copy = metadata_jobs.change_metadata(made, library().load(made), reading, "guest", SILENT)
    assert copy != made and library().load(copy).metadata == library().load(made).metadata
    for owner, hand_out in ((LOCAL_VISITOR, False), (LOCAL_VISITOR, True), ("guest", False)):
        export_workspace(library(), owner, tmp_path / "w.zip", hand_out=hand_out)
        with zipfile.ZipFile(tmp_path / "w.zip") as archive:
            content = b"".join(map(archive.read, archive.namelist()))
        assert (b"Unpublished" in content) == (owner == LOCAL_VISITOR and not hand_out)


def test_own_spellings_and_phrases_are_reading_options(open_page):
    app = open_page("corpus", corpus=uploaded(FILES), show="reading")
    app.text_area[0].set_value("colour, colours = color")
    app.text_area[1].set_value("mr. pres*")
    labelled(app.button, "Read again").click().run()
    assert set(library().load(source(app)).words) == {"the", "color", "of", "sea"}
