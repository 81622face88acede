<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>amd</groupId>
    <artifactId>amd</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>amd.alt.onnx</artifactId>
  <description>The static and dynamic roles on ONNX Runtime</description>

  <dependencies>
    <dependency>
      <groupId>amd</groupId>
      <artifactId>amd.model</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>amd</groupId>
      <artifactId>amd.lib.ort</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
