# The large set-up on one machine. Put SITE_URL, EMAIL_URL and POSTGRES_PASSWORD (letters and
# digits) in a file .env beside this one, and run nginx on the host for ports 8000 and 8001.
name: storytable

x-site: &site
  build:
    context: ../..
    dockerfile: config/deploy/Dockerfile
  restart: unless-stopped
  env_file: .env
  environment:
    SITE_URL: ${SITE_URL:?Set SITE_URL in .env}
    DATABASE_URL: postgres://storytable:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/storytable
    REDIS_URL: redis://redis:6379/0
  volumes:
    - data:/data
  ulimits:
    nofile: 65536
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web-1:
    <<: *site
    ports: ["127.0.0.1:8000:8000"]
  web-2:
    <<: *site
    ports: ["127.0.0.1:8001:8000"]
  worker:
    <<: *site
    command: worker
    deploy:
      replicas: 2
  beat:
    <<: *site
    command: beat

  postgres:
    image: postgres:15
    restart: unless-stopped
    # By default PostgreSQL logs a statement that fails, with its values.
    command: -c log_min_error_statement=panic -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: storytable
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U storytable
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["--save", ""] # it holds nothing worth keeping

volumes:
  data:
  postgres:
