#!/usr/bin/env python3
"""Times `weightroom grade` on classes of growing size: grading.py [PROGRAM [SIZE...]]

Each hand-in is one complete attempt at the finger lesson, with its real pictures, on one of the three
variants. The spot and the answer differ from student to student. Needs only Python's standard library.
"""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

VARIANTS = 3


def solved_store(program: str, folder: Path, seed: int) -> Path:
    actions, store = folder / f"{seed}.jsonl", folder / f"{seed}.db"
    lesson = ["finger", "--seed", str(seed)]
    actions.write_bytes(subprocess.check_output([program, "lesson", "solution", *lesson]))
    subprocess.check_output([program, "--db", store, "lesson", "run", *lesson, "--actions", actions])
    return store


def hand_in(program: str, solved: Path, student: int, file: Path) -> None:
    store = shutil.copy(solved, solved.with_name("student.db"))
    with closing(sqlite3.connect(store)) as database, database:
        database.execute("UPDATE learners SET name = ?", [f"Student {student}"])
        database.execute("UPDATE attempts SET scripted = 0, started_at = started_at - ?", [student])
        for number, text in database.execute("SELECT number, json FROM actions").fetchall():
            action = json.loads(text)
            if action["do"] == "spot":
                action["at"][0] += student * 1e-7
            elif action["do"] == "reflect":
                action["text"] += f" ({student})"
            database.execute("UPDATE actions SET json = ? WHERE number = ?", [json.dumps(action), number])
    subprocess.check_output([program, "--db", store, "progress", "export", "-o", file, "--student-id", str(student)])


def measure(program: str, files: list[Path], folder: Path) -> str:
    began = time.monotonic()
    with (folder / "grades.json").open("w+") as output:
        grader = subprocess.Popen(
            [program, "--db", folder / "none.db", "grade", *files, "-o", folder / "marks.csv", "--json"], stdout=output
        )
        _, status, usage = os.wait4(grader.pid, 0)
        seconds = time.monotonic() - began
        output.seek(0)
        totals = [student["total"] for student in json.load(output)["students"]] if status == 0 else []
    if totals != [10] * len(files):
        sys.exit("Not every hand-in got full marks.")
    cpu = usage.ru_utime + usage.ru_stime
    return f"{len(files):>8} {seconds:>8.1f} {cpu:>8.1f} {1000 * cpu / len(files):>12.0f} {usage.ru_maxrss / 1024:>9.0f}"


def main() -> None:
    program = sys.argv[1] if len(sys.argv) > 1 else str(Path(__file__).resolve().parents[2] / "build/weightroom")
    sizes = [int(size) for size in sys.argv[2:]] or [30, 100, 300]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        solved = [solved_store(program, folder, seed) for seed in range(VARIANTS)]
        files = [folder / f"{student}.weightroom" for student in range(max(sizes))]
        for student, file in enumerate(files):
            hand_in(program, solved[student % VARIANTS], student, file)
        print(f"Made {len(files)} hand-ins of about {files[0].stat().st_size // 1000} kB.", flush=True)
        rows = [measure(program, files[:size], folder) for size in sizes]
    print("hand-ins   wall s    CPU s  CPU ms each  peak MiB", *rows, sep="\n")


if __name__ == "__main__":
    main()
