FROM python:3.11-slim-trixie AS build
COPY . /source
RUN python -m venv /opt/candil \
 && /opt/candil/bin/pip install --no-cache-dir -c /source/constraints.txt '/source[container]'

FROM python:3.11-slim-trixie
# For `candil backup`, of the same version as the server in docker-compose.yml.
RUN apt-get update && apt-get install -y --no-install-recommends postgresql-client-17 && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/candil /opt/candil
RUN useradd --create-home --uid 1000 candil && install -d -o candil -g candil -m 700 /data
ENV PATH=/opt/candil/bin:$PATH CANDIL_DATA=/data PYTHONUNBUFFERED=1 WEB_CONCURRENCY=2
USER candil
WORKDIR /home/candil
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=15s --start-period=5m \
  CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/health')"]
CMD ["sh", "-c", "candil prepare && exec gunicorn candil.wsgi --bind 0.0.0.0:8000 --threads 4"]
