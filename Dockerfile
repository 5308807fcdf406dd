ARG BUILDER=rust:1.95
FROM ${BUILDER} AS build
WORKDIR /build
# The builds name their target, which keeps static linking away from the macros that run in the compiler.
ENV RUSTFLAGS='-C target-feature=+crt-static' SWAGGER_UI_OVERWRITE_FOLDER=/build/unused

# The dependencies are a layer of their own, built around an empty crate. The bundles of Swagger UI that are
# never served are emptied, which saves 2.6 MB.
COPY Cargo.toml Cargo.lock ./
RUN mkdir -p src benches/solver benches/schedule unused \
 && for bundle in '' -es-bundle -es-bundle-core -standalone-preset; do touch "unused/swagger-ui$bundle.js"; done \
 && touch src/lib.rs src/main.rs benches/solver/main.rs benches/schedule/main.rs \
 && cargo build --release --locked --lib --target "$(rustc --print host-tuple)"

COPY LICENSE-* notices/THIRD-PARTY.txt /image/licenses/
COPY notices notices
COPY page page
COPY src src
RUN target="$(rustc --print host-tuple)" \
 && touch src/lib.rs src/main.rs \
 && cargo build --release --locked --target "$target" \
 && cp "target/$target/release/flipflop" /image/ \
 && cp /usr/share/doc/libc6/copyright /image/licenses/glibc.txt \
 && cp /usr/share/doc/libgcc-s1/copyright /image/licenses/gcc.txt \
 && cp /usr/share/common-licenses/LGPL-2.1 /usr/share/common-licenses/GPL-3 /image/licenses/

FROM scratch
LABEL org.opencontainers.image.title="flipflop" \
      org.opencontainers.image.licenses="(MIT OR Apache-2.0) AND Apache-2.0 AND BSD-3-Clause AND CDLA-Permissive-2.0 AND ISC AND MIT AND Unicode-3.0 AND Zlib AND LGPL-2.1-or-later AND GPL-3.0-or-later WITH GCC-exception-3.1"
COPY --from=build /image /
USER 65532:65532
ENV FLIPFLOP_HOST=::
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=2s CMD ["/flipflop", "healthcheck"]
ENTRYPOINT ["/flipflop"]
