# Build it in the unpacked release, with the parts that you want in it:
#   docker build -t amd -f deploy/Dockerfile .
FROM eclipse-temurin:25-jre
COPY . /opt/amd
RUN useradd --uid 10001 --home-dir /var/lib/amd --create-home amd
USER 10001
ENV PATH=/opt/amd/bin:$PATH
# The first run records the classes that make later starts faster.
RUN amd --version
VOLUME /var/lib/amd
EXPOSE 8080
ENTRYPOINT ["amd"]
CMD ["serve", "--host", "0.0.0.0", "--home", "/var/lib/amd"]
