<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>amd</groupId>
    <artifactId>amd</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>amd.addon.pe</artifactId>
  <description>Reads Windows programs, inside the add-ons that judge them</description>

  <dependencies>
    <dependency>
      <groupId>amd</groupId>
      <artifactId>amd.api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- It carries real Windows libraries, for three processors. -->
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
      <version>5.17.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
