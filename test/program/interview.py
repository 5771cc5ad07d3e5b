"""Drives "hudiplan ask": one answer at a time as an agent does, and on a pseudo-terminal as a person does."""

import json
import os
import pty
import select
import subprocess
import termios

from support import PROGRAM, run


def open_questions(stated, *flags):
    result = run("ask", "-", "--format", "json", *flags, stdin=stated)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def fields(stated, *flags):
    return [question["field"] for question in open_questions(stated, *flags)["questions"]]


def answer(path, field, text):
    """Saves one answer, and returns what is asked next."""
    result = run("ask", path, "--field", field, "--answer", "-", "--format", "json", stdin=text)
    assert result.returncode == 0, result.stderr
    reply = json.loads(result.stdout)
    return reply["questions"] + reply["remedies"]


class Terminal:
    def __init__(self, *arguments, cwd=None):
        self.screen, line = pty.openpty()
        modes = termios.tcgetattr(line)
        modes[3] &= ~termios.ECHO
        termios.tcsetattr(line, termios.TCSANOW, modes)
        command = [PROGRAM, "ask", *map(str, arguments)]
        environment = {**os.environ, "NO_COLOR": "1"}
        self.process = subprocess.Popen(command, stdin=line, stdout=line, stderr=line, cwd=cwd, env=environment)
        os.close(line)
        self.shown = self.read()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.screen)

    def read(self):
        """Up to the next prompt, or the program's end."""
        seen = b""
        while not (b"\n" + seen).endswith(b"\n> "):
            assert select.select([self.screen], [], [], 60)[0], f"no prompt after {seen!r}"
            try:
                more = os.read(self.screen, 65536)
            except OSError:
                break
            if not more:
                break
            seen += more
        return " ".join(seen.decode().split())

    def type(self, *answers):
        for text in answers:
            os.write(self.screen, f"{text}\n".encode())
            self.shown = self.read()
        return self.shown
