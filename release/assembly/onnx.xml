<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>onnx</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>../amd.alt.onnx/target</directory>
      <outputDirectory>plugins</outputDirectory>
      <includes>
        <include>amd.alt.onnx-${project.version}.jar</include>
      </includes>
      <fileMode>0644</fileMode>
    </fileSet>
    <fileSet>
      <directory>../amd.lib.ort/target</directory>
      <outputDirectory>plugins</outputDirectory>
      <includes>
        <include>amd.lib.ort-${project.version}.jar</include>
      </includes>
      <fileMode>0644</fileMode>
    </fileSet>
  </fileSets>
</assembly>
