<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>amd</groupId>
    <artifactId>amd</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>amd.addon.sequence</artifactId>
  <description>An add-on: an LSTM on API names</description>

  <dependencies>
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
    <dependency>
      <groupId>amd</groupId>
      <artifactId>amd.addon.pe</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
