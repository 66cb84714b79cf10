"""What HTTP adds to a call, and how the server bears a crowd. On loopback. Linux only.

Usage: python benchmarks/server.py
"""

import io
import socket
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import requests
from PIL import Image, ImageDraw

from assistant import Assistant, Settings
from measuring import resident_mb

CLIENTS = 16
CROWD_S = 60


def jpeg(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=90)
    return file.getvalue()


def overhead(url: str) -> None:
    picture = jpeg(Image.open(Path(__file__).parents[1] / "samples/coffee.jpg").resize((1224, 816)))
    assistant, python_ms, http_ms, outside_ms = Assistant(Settings()), [], [], []
    for _ in range(13):
        start_s = time.perf_counter()
        assistant.describe(picture)
        middle_s = time.perf_counter()
        inside_ms = requests.post(f"{url}/v1/describe", picture).json()["timings_ms"]["total"]
        python_ms.append(1000 * (middle_s - start_s))
        http_ms.append(1000 * (time.perf_counter() - middle_s))
        outside_ms.append(http_ms[-1] - inside_ms)
    print(f"describe, median: Python {median(python_ms):.0f} ms, HTTP {median(http_ms):.0f} ms")
    print(f"of which outside the task: {median(outside_ms):.1f} ms")


def client(url: str, number: int, end_s: float) -> Counter[str]:
    sign = Image.new("RGB", (1200, 800), "white")
    ImageDraw.Draw(sign).text((200, 300), f"Room {number}", "black", font_size=120)
    good, outcomes = jpeg(sign), Counter[str]()
    uploads = [
        ("read", good),
        ("describe", good),
        ("read", good[:3000]),
        ("scan", bytes(3_000_000)),
    ]
    turn = number
    while time.monotonic() < end_s:
        turn += 1
        task, body = uploads[turn % len(uploads)]
        try:
            answer = requests.post(f"{url}/v1/{task}", body, timeout=30)
            is_wrong = answer.ok and answer.json()["text"] != f"Room {number}"
            outcomes["wrong answer" if is_wrong else str(answer.status_code)] += 1
        except requests.RequestException:
            outcomes["no answer"] += 1
        time.sleep(0.2)
    return outcomes


def crowd(url: str, process: int) -> None:
    end_s, health_ms, memory_mb = time.monotonic() + CROWD_S, [], []
    with ThreadPoolExecutor(CLIENTS) as pool:
        results = [pool.submit(client, url, 20 + n, end_s) for n in range(CLIENTS)]
        while time.monotonic() < end_s:
            with ExitStack() as idlers:
                for index in range(100):
                    idler = socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2])))
                    idlers.enter_context(idler).sendall(b"POST /v1/re" * (index % 2))
                for _ in range(24):
                    time.sleep(0.25)
                    answer = requests.get(f"{url}/v1/health", timeout=10)
                    health_ms.append(1000 * answer.elapsed.total_seconds())
            memory_mb.append(round(resident_mb(process)))
    print("outcomes:", dict(sum((result.result() for result in results), Counter[str]())))
    print(f"health: median {median(health_ms):.0f} ms, slowest {max(health_ms):.0f} ms")
    print(f"memory every 6 s, MB: {memory_mb}")


def main() -> None:
    command = [sys.executable, "-m", "assistant", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout
            url = child.stdout.readline().split()[-1]
            overhead(url)
            crowd(url, child.pid)
        finally:
            child.terminate()


if __name__ == "__main__":
    main()
