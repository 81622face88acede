<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>amd</groupId>
    <artifactId>amd</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>amd.train.stages</artifactId>
  <description>The trainers of the built-in stages</description>

  <dependencies>
    <dependency>
      <groupId>amd</groupId>
      <artifactId>amd.stage.dtknn</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>amd</groupId>
      <artifactId>amd.stage.dbn</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>amd</groupId>
      <artifactId>amd.stage.trees</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>amd</groupId>
      <artifactId>amd.stage.gru</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>amd</groupId>
      <artifactId>amd.stage.fusion</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>amd</groupId>
      <artifactId>amd.learn</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
