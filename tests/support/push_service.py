"""A stand-in for a browser's push service: HTTPS on loopback, holding its devices' keys."""

import json
import os
import ssl
from base64 import urlsafe_b64encode
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_address
from threading import Thread

import http_ece
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


def encode(data):
    return urlsafe_b64encode(data).rstrip(b"=").decode()


def write_certificate(path):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=Push stand-in")
    start = datetime(2020, 1, 1, tzinfo=UTC)  # TLS reads the real clock, not the test's
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, start, start + timedelta(36500))
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False
        )
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + secret)


class Device:
    def __init__(self, endpoint):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self.key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        self.subscription = {
            "endpoint": endpoint,
            "p256dh": encode(point),
            "auth": encode(self.auth),
        }
        self.status = 201
        self.requests = []  # the headers and body of each
        self.messages = []


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        device = self.server.devices[self.path]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        device.requests.append((self.headers, body))
        if device.status == 201:
            plain = http_ece.decrypt(body, private_key=device.key, auth_secret=device.auth)
            device.messages.append(json.loads(plain))
        self.send_response(device.status)
        self.send_header("Location", self.path)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *arguments):
        pass


class LoopbackHttps(HTTPServer):
    def __init__(self, folder, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.certificate = folder / "stand-in.pem"
        write_certificate(self.certificate)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.certificate)
        self.socket = tls.wrap_socket(self.socket, server_side=True)
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()


class PushService(LoopbackHttps):
    def __init__(self, folder):
        self.devices = {}
        super().__init__(folder, Handler)

    def new_device(self):
        path = f"/device/{len(self.devices)}"
        self.devices[path] = Device(f"https://{self.host}{path}")
        return self.devices[path]
