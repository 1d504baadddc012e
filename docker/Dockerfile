FROM python:3.12-slim
RUN --mount=type=bind,target=/source pip install --no-cache-dir /source
RUN useradd --create-home kg && install -d -o kg /home/kg/graph
USER kg
WORKDIR /home/kg
ENV KG_HOME=/home/kg/graph
ENTRYPOINT ["kg"]
CMD ["--help"]
