benchmark('health', python, args: [files('health.py'), hudiplan], timeout: 600)
