# From the repository's root: docker build -f config/deploy/Dockerfile -t storytable .
FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
COPY . /source
RUN UV_PROJECT_ENVIRONMENT=/opt/storytable \
    uv sync --project /source --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.11-slim
RUN useradd --system storytable && install -d -o storytable -m 700 /data
COPY --from=build /opt/storytable /opt/storytable
ENV PATH=/opt/storytable/bin:$PATH STORYTABLE_DATA=/data PYTHONUNBUFFERED=1
USER storytable
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["storytable"]
CMD ["serve", "--host", "0.0.0.0"]
