# From the root of the repository: docker build -f docker/Dockerfile -t throng .

# Debian 12, or an image made from it. Both stages share it, so the libraries match.
ARG BASE=debian:12-slim

FROM ${BASE} AS build
ENV LANG=C.UTF-8
WORKDIR /src
COPY run ./
RUN ./run setup
COPY . .
# With true, a compiler's warning fails the build.
ARG CI=false
# Behind a proxy that has its own authority, npm needs --secret id=certificates,src=FILE.
RUN --mount=type=secret,id=certificates \
    if [ -s /run/secrets/certificates ]; then \
      export NODE_EXTRA_CA_CERTS=/run/secrets/certificates; \
    fi \
 && ./run package \
 && mkdir /package \
 && mv build/throng_*.deb /package

FROM ${BASE}
# The user has a fixed number, so that a volume suits every release, and so that Kubernetes can
# tell that it is not root.
RUN --mount=type=bind,from=build,source=/package,target=/package \
    groupadd --gid 10001 throng \
 && useradd --uid 10001 --gid throng --home-dir /var/lib/throng --shell /usr/sbin/nologin throng \
 && apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
      /package/throng_*.deb ca-certificates curl \
 && apt-get clean \
 && rm -rf /var/lib/apt/lists/*
COPY docker/throng-health /usr/local/bin/

ENV THRONG_LISTEN=0.0.0.0:7420
ENV THRONG_HTTP=0.0.0.0:7421
ENV THRONG_DATA=/var/lib/throng
ENV THRONG_CACHE=/var/cache/throng
USER 10001:10001
VOLUME /var/lib/throng
EXPOSE 7420 7421
# A first start bakes the level, and one after a crash makes the last ticks again.
HEALTHCHECK --interval=10s --timeout=5s --start-period=5m CMD ["throng-health"]
STOPSIGNAL SIGTERM
ENTRYPOINT ["throng"]
CMD ["serve"]
