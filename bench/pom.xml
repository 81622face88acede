<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>amd</groupId>
    <artifactId>amd</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>bench</artifactId>
  <description>Benchmarks</description>

  <dependencies>
    <dependency>
      <groupId>amd</groupId>
      <artifactId>amd.stage.gru</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>amd</groupId>
      <artifactId>amd.embed</artifactId>
      <version>${project.version}</version>
    </dependency>
  <dependency>
      <groupId>amd</groupId>
      <artifactId>amd.stage.dbn</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>amd</groupId>
      <artifactId>amd.learn</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>amd</groupId>
      <artifactId>amd.lib.ort</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
