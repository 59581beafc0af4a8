<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>inga</groupId>
    <artifactId>inga-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>conformance</artifactId>
  <description>Runs public test suites against Inga. It is not shipped.</description>

  <properties>
    <main.class>inga.conformance.Main</main.class>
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
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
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
