FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY core core
COPY api api
COPY tools tools
COPY migrations migrations
RUN python -m venv /opt/mastermind \
    && /opt/mastermind/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.13-slim
COPY --from=build /opt/mastermind /opt/mastermind
RUN useradd --uid 10001 --create-home mastermind && install -d -o mastermind /data
ENV PATH=/opt/mastermind/bin:$PATH MASTERMIND_DATABASE_URL=sqlite:////data/mastermind.db
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=6s --start-period=20s \
    CMD ["python", "-c", "import httpx; httpx.get('http://127.0.0.1:8000/ready', trust_env=False).raise_for_status()"]
CMD ["mastermind", "serve", "--host", "0.0.0.0"]
