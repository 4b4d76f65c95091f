"""Calls the blackjack service, as staff or for a member of the chat."""

from __future__ import annotations

import json
import os
import time
import uuid
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import quote, urlsplit

URL = urlsplit(os.environ.get("BLACKJACK_URL", "").strip() or "http://127.0.0.1:3000")
KEY = os.environ.get("BLACKJACK_KEY", "").strip()
# Without a brand, members would share their leaderboard with every guest of the service.
BRAND = os.environ.get("BLACKJACK_BRAND", "").strip() or "chat"
TABLE = os.environ.get("BLACKJACK_TABLE", "").strip() or None

# Checked here, because Python's own complaint about a bad header would quote the key.
if not (KEY and KEY.isascii() and KEY.isprintable()):
    raise SystemExit("Set BLACKJACK_KEY to a staff key with the scopes play, accounts, transfers and read.")
if URL.scheme not in ("http", "https") or not URL.hostname:
    raise SystemExit("Set BLACKJACK_URL to the service's address, such as http://127.0.0.1:3000.")

ATTEMPTS = 3
TIMEOUT_SECONDS = 10

Json = dict[str, Any]


class Away(Exception):
    """No answer came, so the request may or may not have taken effect."""


class Refusal(Exception):
    """The service said no, and changed nothing."""

    def __init__(self, problem: Json) -> None:
        super().__init__(problem["detail"])
        self.code: str = problem["code"]
        self.problem = problem


def send(method: str, path: str, body: Json | None, headers: dict[str, str]) -> tuple[int, Json, bool]:
    connect = HTTPSConnection if URL.scheme == "https" else HTTPConnection
    connection = connect(URL.netloc, timeout=TIMEOUT_SECONDS)
    try:
        text = None if body is None else json.dumps(body)
        connection.request(method, f"{URL.path.rstrip('/')}/v1{path}", text, headers)
        response = connection.getresponse()
        return response.status, json.load(response), response.getheader("Idempotent-Replayed") == "true"
    finally:
        connection.close()


def call(method: str, path: str, body: Json | None = None, *, act_as: str = "", once: str = "") -> Json:
    """The reply, with `replayed` added. Writes with the same `once` take effect once between them."""
    headers = {"Authorization": f"Bearer {KEY}"}
    if act_as:
        headers["Act-As"] = "external:" + quote(act_as, safe="")
    if method == "POST":
        # Every attempt has the same key, so a lost reply cannot draw a second card.
        headers |= {"Content-Type": "application/json", "Idempotency-Key": once or str(uuid.uuid4())}

    for attempt in range(ATTEMPTS):
        time.sleep(attempt)
        try:
            status, reply, replayed = send(method, path, body, headers)
        except (OSError, HTTPException, ValueError):
            continue
        if status < 300:
            return reply | {"replayed": replayed}
        if status < 500 and status != 429 and "code" in reply:
            raise Refusal(reply)
    raise Away


@dataclass(frozen=True)
class Member:
    """Its `id` is the player's externalId."""

    id: str
    name: str

    def call(self, method: str, path: str, body: Json | None = None) -> Json:
        """A request of the member's own. The first one makes it a player."""
        try:
            return call(method, path, body, act_as=self.id)
        except Refusal as refusal:
            pointers = [error["pointer"] for error in refusal.problem.get("errors", [])]
            if refusal.code != "not-found" or pointers != ["/Act-As"]:
                raise
        self.sign_up()
        return call(method, path, body, act_as=self.id)

    def sign_up(self) -> None:
        player = {"externalId": self.id, "name": self.name[:100], "sandbox": True, "brand": BRAND}
        try:
            call("POST", "/players", player)
        except Refusal as refusal:
            # Another bot was quicker.
            if refusal.code != "already-exists":
                raise
