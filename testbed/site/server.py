"""A plain file server, as a school might have."""

import http.server
import threading

SUB_PATH = "/school/games/"


class FileServer:
    """Python's own, with the folder under a sub-path. `asked` lists every request's path."""

    def __init__(self, folder):
        self.folder = folder
        self.asked = []
        outer = self

        class Handler(http.server.SimpleHTTPRequestHandler):
            def translate_path(self, path):
                outer.asked.append(path)
                self.directory = str(outer.folder)
                inside = path.removeprefix(SUB_PATH) if path.startswith(SUB_PATH) else "absent"
                return super().translate_path("/" + inside)

            def log_message(self, *_):
                pass

        self._server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}{SUB_PATH}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()
