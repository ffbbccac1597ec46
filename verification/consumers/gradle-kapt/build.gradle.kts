plugins {
    kotlin("jvm") version "2.4.10"
    kotlin("kapt") version "2.4.10"
    kotlin("plugin.allopen") version "2.4.10"
    application
}

repositories {
    mavenCentral()
    mavenLocal { content { includeGroup("dev.spanmint") } }
}

val spanmintVersion = "0.1.0-SNAPSHOT"

dependencies {
    implementation("dev.spanmint:spanmint-kotlin:$spanmintVersion")
    implementation("dev.spanmint:spanmint-sdk:$spanmintVersion")
    kapt("dev.spanmint:spanmint-processor:$spanmintVersion")
}

kapt {
    correctErrorTypes = true
}

allOpen {
    annotations("dev.spanmint.annotations.Agent", "dev.spanmint.annotations.Flow")
}

application {
    mainClass = "com.example.weather.MainKt"
}
