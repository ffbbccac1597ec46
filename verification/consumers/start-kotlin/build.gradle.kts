plugins {
    kotlin("jvm") version "2.4.10"
    id("dev.spanmint") version "0.1.0-SNAPSHOT"
    application
}

repositories {
    mavenCentral()
    mavenLocal { content { includeGroup("dev.spanmint") } }
}

dependencies {
    implementation("dev.spanmint:spanmint-sdk:0.1.0-SNAPSHOT")
    implementation("dev.spanmint:spanmint-anthropic:0.1.0-SNAPSHOT")
    implementation("com.anthropic:anthropic-java:3.19.0")
}

application {
    mainClass = "demo.PoetKt"
}
