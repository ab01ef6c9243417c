exec fossil server "$STATE/repo.fossil" --localhost --port "$PORT" --nojail
