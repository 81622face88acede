<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>amd</groupId>
    <artifactId>amd</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>amd.explain</artifactId>
  <description>Shapley values for any stage, by scoring altered samples</description>

  <dependencies>
    <dependency>
      <groupId>amd</groupId>
      <artifactId>amd.api</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
