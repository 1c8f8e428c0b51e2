from engine.storage.workspace import write_workspace
from engine.storage.zip_container import replacing


def export_workspace(library, owner, path, **options):
    with replacing(path) as file:
        return write_workspace(library, owner, file, **options)
