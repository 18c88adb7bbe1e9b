FROM python:3.12-slim
# "[scan]" adds reading cards from pictures.
ARG EXTRAS=""
RUN useradd --system herdstone && install -d -o herdstone -m 700 /data
WORKDIR /src
COPY pyproject.toml README.md requirements.txt requirements-scan.txt ./
COPY companion companion
COPY static static
COPY templates templates
RUN python -m pip install --no-cache-dir ".$EXTRAS"
USER herdstone
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["herdstone", "--data", "/data"]
