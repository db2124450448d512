# Put POSTGRES_PASSWORD and CANDIL_URL in a file called .env beside this one: see docs/hosting.md.
services:
  web:
    build: .
    restart: unless-stopped
    environment: &settings
      DATABASE_URL: postgres://candil@db/candil
      # Apart from the address, so that the password needs no escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a long POSTGRES_PASSWORD and put it in .env}
      CANDIL_URL: ${CANDIL_URL:-}
      CANDIL_HOSTS: ${CANDIL_HOSTS:-}
      CANDIL_DELIVERY_HOSTS: ${CANDIL_DELIVERY_HOSTS:-}
      CANDIL_PROXIES: ${CANDIL_PROXIES:-}
      CANDIL_TIME_ZONE: ${CANDIL_TIME_ZONE:-}
      CANDIL_SECRET_KEY: ${CANDIL_SECRET_KEY:-}
      CANDIL_STORAGE_URL: ${CANDIL_STORAGE_URL:-}
      CANDIL_BACKUPS: ${CANDIL_BACKUPS:-}
      CANDIL_LOG_LEVEL: ${CANDIL_LOG_LEVEL:-}
      CANDIL_RATE_LIMITS: ${CANDIL_RATE_LIMITS:-}
      EMAIL_URL: ${EMAIL_URL:-}
      EMAIL_FROM: ${EMAIL_FROM:-}
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - data:/data
    depends_on:
      db:
        condition: service_healthy

  # Deadlines, notices, mail and backups. It shares the secret key in `data`, and starts once `web` has migrated.
  worker:
    build: .
    command: [candil, worker]
    restart: unless-stopped
    environment: *settings
    volumes:
      - data:/data
    healthcheck:
      disable: true
    depends_on:
      web:
        condition: service_healthy

  db:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: candil
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a long POSTGRES_PASSWORD and put it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, candil]
      interval: 5s
      retries: 12

volumes:
  data:
  database:
