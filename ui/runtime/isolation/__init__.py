"""Users' files are parsed in a child process, so that no file can kill or freeze the server."""
