pluginManagement {
    repositories {
        mavenCentral()
        mavenLocal { content { includeGroup("dev.spanmint") } }
    }
}

rootProject.name = "poet"
