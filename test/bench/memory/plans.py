"""plans.py JSON COUNT: for each byte on standard input, makes COUNT plans and prints a byte."""

import json
import sys

import hudiplan

workload = json.loads(sys.argv[1])
while sys.stdin.read(1):
    for _ in range(int(sys.argv[2])):
        hudiplan.plan(workload).to_json()
    print(".", end="", flush=True)
