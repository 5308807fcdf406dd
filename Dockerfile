# The allocator is built with make, which the slim image lacks.
ARG BUILDER=rust:1.95

FROM ${BUILDER} AS build
WORKDIR /build
COPY Cargo.toml Cargo.lock ./
COPY benches/solver benches/solver
COPY src src
# Naming the target keeps static linking away from the macros, which run in the compiler.
RUN target="$(rustc --print host-tuple)" \
 && RUSTFLAGS='-C target-feature=+crt-static' cargo build --release --locked --target "$target" \
 && cp "target/$target/release/flipflop" /flipflop

FROM scratch
LABEL org.opencontainers.image.title="flipflop" \
      org.opencontainers.image.licenses="MIT OR Apache-2.0"
COPY --from=build /flipflop /flipflop
USER 65532:65532
ENV FLIPFLOP_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=2s CMD ["/flipflop", "healthcheck"]
ENTRYPOINT ["/flipflop"]
