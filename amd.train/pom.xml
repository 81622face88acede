<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>amd</groupId>
    <artifactId>amd</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>amd.train</artifactId>
  <description>Data sets, splits, calibration and metrics</description>

  <dependencies>
    <dependency>
      <groupId>amd</groupId>
      <artifactId>amd.model</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
    </dependency>
    <!-- Not managed in the parent, where it would replace the version that ND4J is built on. -->
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
      <version>1.28.0</version>
    </dependency>
    <dependency>
      <groupId>org.tukaani</groupId>
      <artifactId>xz</artifactId>
      <version>1.12</version>
    </dependency>
  </dependencies>
</project>
