package dev.spanmint.processor.model;

import com.palantir.javapoet.ClassName;

/** The Spanmint artifacts that generated code can depend on. */
public enum Library {
  RUNTIME("spanmint-runtime", "dev.spanmint", "Spanmint"),
  ANTHROPIC("spanmint-anthropic", "dev.spanmint.anthropic", "AnthropicStreams"),
  OPENAI("spanmint-openai", "dev.spanmint.openai", "OpenAiStreams"),
  REACTOR("spanmint-reactor", "dev.spanmint.reactor", "ReactorResults"),
  LANGCHAIN4J("spanmint-langchain4j", "dev.spanmint.langchain4j", "LangChain4jResults"),
  KOTLIN("spanmint-kotlin", "dev.spanmint.kotlin.generated", "KotlinResults");

  private final String artifact;
  private final String packageName;
  private final String className;

  Library(String artifact, String packageName, String className) {
    this.artifact = artifact;
    this.packageName = packageName;
    this.className = className;
  }

  /** Its Maven artifact id. */
  public String artifact() {
    return artifact;
  }

  /** The qualified name of its {@link #entryPoint}. */
  public String className() {
    return packageName + "." + className;
  }

  /** The class through which generated code uses it. */
  public ClassName entryPoint() {
    return ClassName.get(packageName, className);
  }
}
