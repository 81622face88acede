<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>amd</groupId>
    <artifactId>amd</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>amd.learn</artifactId>
  <description>What trainers share, on DL4J</description>

  <dependencies>
    <dependency>
      <groupId>amd</groupId>
      <artifactId>amd.model</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>amd</groupId>
      <artifactId>amd.lib.nd4j</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <profiles>
    <!-- The tests run what it exports, and training alone does not build ONNX Runtime. -->
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!amd.only</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>amd</groupId>
          <artifactId>amd.lib.ort</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
