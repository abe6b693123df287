FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY hanoi hanoi
COPY db db
COPY bot bot
COPY cogs cogs
RUN python -m venv /opt/hanoi-bot \
    && /opt/hanoi-bot/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.13-slim
COPY --from=build /opt/hanoi-bot /opt/hanoi-bot
RUN useradd --uid 10001 --no-create-home hanoi && install -d -o hanoi -m 700 /data
ENV PATH="/opt/hanoi-bot/bin:$PATH" HEALTH_PORT=8080
USER 10001
# The default DATABASE_URL is relative, so the database lands in the volume.
WORKDIR /data
VOLUME /data
HEALTHCHECK --start-period=60s CMD ["python", "-c", \
    "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.environ[\"HEALTH_PORT\"]}/health')"]
ENTRYPOINT ["hanoi-bot"]
CMD ["run"]
