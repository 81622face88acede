<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>amd</groupId>
    <artifactId>amd</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>amd.stage.trees</artifactId>
  <description>Boosted trees: a second reading of the static features</description>

  <dependencies>
    <dependency>
      <groupId>amd</groupId>
      <artifactId>amd.model</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
