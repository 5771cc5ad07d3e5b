benchmark('health', python, args: [files('health.py'), hudiplan], timeout: 600)
benchmark('memory', find_program('memory/run'), timeout: 1800)
