<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>amd</groupId>
    <artifactId>amd</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>amd.addon.frequency</artifactId>
  <description>An add-on: a dense network on counts of calls</description>

  <dependencies>
    <dependency>
      <groupId>amd</groupId>
      <artifactId>amd.learn</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
