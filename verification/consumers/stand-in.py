"""Answers each request on loopback as Anthropic's Messages API would. Prints its address first."""

import json
from http.server import BaseHTTPRequestHandler, HTTPServer


class Messages(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": request["model"],
            "content": [{"type": "text", "text": "An old silent pond"}],
            "stop_reason": "end_turn",
            "usage": {"input_tokens": 512, "output_tokens": 41},
        }
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


server = HTTPServer(("127.0.0.1", 0), Messages)
print(f"http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()
