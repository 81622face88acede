<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>amd</groupId>
    <artifactId>amd</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>amd.lib.ort</artifactId>
  <description>ONNX Runtime as one bundle, with its native libraries</description>

  <!-- -Dort.artifact=onnxruntime_gpu builds for CUDA, and -Dort.jar=FILE from a jar of your own. -->
  <properties>
    <ort.artifact>onnxruntime</ort.artifact>
    <ort.version>1.28.0</ort.version>
    <ort.jar>${ort.artifact}-${ort.version}.jar</ort.jar>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.microsoft.onnxruntime</groupId>
      <artifactId>${ort.artifact}</artifactId>
      <version>${ort.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
