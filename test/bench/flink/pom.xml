<?xml version="1.0" encoding="UTF-8"?>
<!-- Only fetches jars: what Flink needs to plan a write to Hudi. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>hudiplan</groupId>
  <artifactId>flink-benchmark</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <!-- Hudi's parent POM names these. Everything needed comes from the default repository. -->
  <repositories>
    <repository>
      <id>Maven Central</id><url>file:///dev/null</url>
      <releases><enabled>false</enabled></releases><snapshots><enabled>false</enabled></snapshots>
    </repository>
    <repository>
      <id>cloudera-repo-releases</id><url>file:///dev/null</url>
      <releases><enabled>false</enabled></releases><snapshots><enabled>false</enabled></snapshots>
    </repository>
    <repository>
      <id>confluent</id><url>file:///dev/null</url>
      <releases><enabled>false</enabled></releases><snapshots><enabled>false</enabled></snapshots>
    </repository>
    <repository>
      <id>apache.snapshots</id><url>file:///dev/null</url>
      <releases><enabled>false</enabled></releases><snapshots><enabled>false</enabled></snapshots>
    </repository>
  </repositories>

  <dependencies>
    <dependency>
      <groupId>org.apache.hudi</groupId><artifactId>hudi-flink1.17-bundle</artifactId><version>0.14.0</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId><artifactId>flink-clients</artifactId><version>1.17.1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId><artifactId>flink-table-api-java-bridge</artifactId><version>1.17.1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId><artifactId>flink-table-planner-loader</artifactId><version>1.17.1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId><artifactId>flink-table-runtime</artifactId><version>1.17.1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId><artifactId>flink-connector-files</artifactId><version>1.17.1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-api</artifactId><version>3.3.6</version>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-runtime</artifactId><version>3.3.6</version>
    </dependency>
  </dependencies>
</project>
