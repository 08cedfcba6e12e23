# A forge's own image, with gate in /opt/gate. From the top of gate's checkout:
#   docker build -f contrib/server/Dockerfile --build-arg FORGE=gitea/gitea:1 -t gitea-with-gate .
ARG FORGE=gitea/gitea:1

FROM python:3.15-slim AS bundle
COPY . /source
RUN python -m venv /venv && /venv/bin/pip install /source && /source/contrib/server/bundle /venv/bin/python /opt/gate

FROM ${FORGE}
COPY --from=bundle /opt/gate /opt/gate
ENV PATH=/opt/gate/bin:$PATH
