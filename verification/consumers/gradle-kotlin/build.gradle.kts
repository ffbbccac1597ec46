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
}

kotlin.compilerOptions.freeCompilerArgs.addAll("-P", "plugin:dev.spanmint:allow=gen_ai.acme.*")

application {
    mainClass = "com.example.weather.MainKt"
}
