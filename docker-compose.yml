# The service with PostgreSQL. The secrets come from the environment or a .env file: see docs/production.md.
services:
  blackjack:
    build: .
    restart: unless-stopped
    read_only: true
    stop_grace_period: 20s
    ports:
      - '${BIND:-127.0.0.1}:${PORT:-3000}:3000'
    environment:
      DATABASE_URL: ${DATABASE_URL:-postgresql://blackjack@postgres:5432/blackjack}
      # Apart from the URL, so that no character of it needs escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD, for instance to the output of openssl rand -hex 32}
      OPERATOR_KEY: ${OPERATOR_KEY:?set OPERATOR_KEY, for instance to the output of openssl rand -hex 32}
      AUDITOR_KEY: ${AUDITOR_KEY:-}
      SIGNING_KEY: ${SIGNING_KEY:?set SIGNING_KEY to a key from blackjack keygen, as docs/production.md shows}
      SEED_KEY: ${SEED_KEY:?set SEED_KEY, for instance to the output of openssl rand -hex 32}
      WEBHOOK_ALLOWED_HOSTS: ${WEBHOOK_ALLOWED_HOSTS:-}
      OPEN_SIGNUP: ${OPEN_SIGNUP:-}
      CORS_ORIGINS: ${CORS_ORIGINS:-}
      FRAME_ANCESTORS: ${FRAME_ANCESTORS:-}
      PUBLIC_URL: ${PUBLIC_URL:-}
      TRUST_PROXY: ${TRUST_PROXY:-}
      RATE_LIMIT_PER_SECOND: ${RATE_LIMIT_PER_SECOND:-}
      MAX_QUEUE: ${MAX_QUEUE:-}
      DATABASE_READ_URL: ${DATABASE_READ_URL:-}
      DATABASE_POOL_SIZE: ${DATABASE_POOL_SIZE:-}
      ABANDON_SECONDS: ${ABANDON_SECONDS:-}
      IDLE_SEAT_SECONDS: ${IDLE_SEAT_SECONDS:-}
      WEB_UI: ${WEB_UI:-}
      LOG_LEVEL: ${LOG_LEVEL:-}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: blackjack
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD, for instance to the output of openssl rand -hex 32}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: during its first start the image runs a temporary server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=blackjack]
      interval: 2s
      timeout: 3s
      retries: 30

volumes:
  postgres:
