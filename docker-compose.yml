# SQLite on a volume:  docker compose up
# PostgreSQL instead:  POSTGRES_PASSWORD=... docker compose up mastermind-postgres
# To stop that one:    docker compose --profile postgres down

x-logging: &logging
  driver: json-file
  options: {max-size: 10m, max-file: "5"}

x-server: &server
  build: .
  pull_policy: build # Or Docker would go on running the image that it built first.
  ports: [&published "127.0.0.1:8000:8000"]
  restart: unless-stopped
  stop_grace_period: 30s
  logging: *logging

x-settings: &settings
  MASTERMIND_ACCESS_LOG:
  MASTERMIND_ADMIN_TOKEN:
  MASTERMIND_CORS_ORIGINS:
  MASTERMIND_MAX_STREAMS:
  MASTERMIND_PUBLISHED_PORT: *published
  MASTERMIND_RATE_LIMIT:
  MASTERMIND_RATE_LIMIT_EXEMPT:
  MASTERMIND_ROOT_PATH:
  MASTERMIND_TRUSTED_PROXIES:

services:
  mastermind:
    <<: *server
    environment:
      <<: *settings
      MASTERMIND_DATABASE_URL: ${MASTERMIND_DATABASE_URL:-sqlite:////data/mastermind.db}
    volumes: ["sqlite:/data"]

  mastermind-postgres:
    <<: *server
    profiles: [postgres]
    environment:
      <<: *settings
      # A variable of its own: the other service's URL would put the games in the tmpfs below.
      MASTERMIND_DATABASE_URL: postgresql://mastermind@postgres/${POSTGRES_DATABASE:-mastermind}
      PGPASSWORD: ${POSTGRES_PASSWORD:-}
    tmpfs: [/data] # Or the image would make a volume there, which nothing uses.
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    profiles: [postgres]
    restart: unless-stopped
    logging: *logging
    environment:
      POSTGRES_USER: mastermind
      # The image refuses to make a database with an empty password.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, mastermind]
      interval: 3s
      retries: 20
    volumes: ["postgres:/var/lib/postgresql/data"]

volumes:
  sqlite:
  postgres:
