<?xml version="1.0" encoding="UTF-8"?>
<!-- Only fetches jars: what Hudi needs to load a timeline. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>hudiplan</groupId>
  <artifactId>benchmarks</artifactId>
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
      <groupId>org.apache.hudi</groupId><artifactId>hudi-common</artifactId><version>1.2.1</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.hudi</groupId><artifactId>hudi-hadoop-common</artifactId><version>1.2.1</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.hudi</groupId><artifactId>hudi-io</artifactId><version>1.2.1</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-api</artifactId><version>3.3.6</version>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-runtime</artifactId><version>3.3.6</version>
    </dependency>
    <dependency>
      <groupId>org.apache.avro</groupId><artifactId>avro</artifactId><version>1.11.4</version>
    </dependency>
  </dependencies>
</project>
