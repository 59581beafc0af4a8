<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>inga</groupId>
    <artifactId>inga-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>inga-cli</artifactId>
  <description>The command line.</description>

  <properties>
    <main.class>inga.cli.Main</main.class>
  </properties>

  <dependencies>
    <dependency>
      <groupId>inga</groupId>
      <artifactId>inga-core</artifactId>
    </dependency>
    <dependency>
      <groupId>inga</groupId>
      <artifactId>inga-testing</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-cli</groupId>
      <artifactId>commons-cli</artifactId>
      <version>1.10.0</version>
    </dependency>
    <dependency>
      <groupId>com.pngencoder</groupId>
      <artifactId>pngencoder</artifactId>
      <version>0.15.0</version>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.13.2</version>
      <exclusions>
        <exclusion>
          <groupId>com.google.errorprone</groupId>
          <artifactId>error_prone_annotations</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
