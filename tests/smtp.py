"""A real SMTP server on loopback, which keeps what it is sent."""

import email
import email.policy
import queue
import re

from aiosmtpd.controller import Controller

from tests.e2e.harness import PATIENCE, free_ports


class MailServer:
    def __init__(self, **options):
        self.port, self._options = free_ports(1), options
        self.inbox = queue.Queue()
        self.answer = None
        """What it says to every recipient, in place of accepting them."""
        self.answer_to_data = None
        self.tries = 0
        self._controller = None

    def start(self):
        self._controller = Controller(
            self, "127.0.0.1", self.port, ready_timeout=PATIENCE, server_hostname="localhost", **self._options
        )
        self._controller.start()
        return self

    def stop(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.tries += 1
        if self.answer:
            return f"{self.answer} <{address}>"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.answer_to_data:
            return self.answer_to_data
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        message.raw, message.recipients = envelope.content, envelope.rcpt_tos
        message.text = message.get_content().replace("\r\n", "\n")
        self.inbox.put(message)
        return "250 OK"

    def next(self):
        return self.inbox.get(timeout=PATIENCE)


def code_in(message):
    return re.search(r"email/confirm (\d+)", message.text)[1]


def link_in(message):
    return re.search(r"http\S+token=\S+", message.text)[0]
