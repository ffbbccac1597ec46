package dev.spanmint.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The boundaries that docs/architecture.md draws. */
class ArchitectureTest {
  private static final DescribedPredicate<JavaClass> IN_CORE =
      resideInAnyPackage(
          "dev.spanmint",
          "dev.spanmint.internal..",
          "dev.spanmint.spi..",
          "dev.spanmint.generated",
          "dev.spanmint.content",
          "dev.spanmint.usage",
          "dev.spanmint.semconv");
  private static final JavaClasses ALL = importAll();
  private static final JavaClasses CORE = ALL.that(IN_CORE);

  private static JavaClasses importAll() {
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    return new ClassFileImporter()
        .withImportOption(new ImportOption.DoNotIncludeTests())
        .importPackages("dev.spanmint");
  }

  @Test
  void theRootHoldsOnlyWhatApplicationsUse() {
    assertThat(topLevelClassesIn("dev.spanmint"))
        .hasSizeBetween(1, 35)
        .allMatch(type -> type.getModifiers().contains(JavaModifier.PUBLIC));
  }

  @Test
  void theSpiIsSmall() {
    assertThat(topLevelClassesIn("dev.spanmint.spi")).hasSizeBetween(1, 16);
  }

  @Test
  void noPackagesOfTheCoreFormACycle() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(CORE);
  }

  @Test
  void eachRoomUsesOnlyRoomsInLowerRowsOfTheDocs() throws IOException {
    String page = Files.readString(Path.of("../../docs/architecture.md"));
    String table = page.substring(page.indexOf("| Room |"), page.indexOf("## One chat call"));
    List<String> notLower = new ArrayList<>();
    for (String row : table.lines().filter(line -> line.startsWith("| `")).toList()) {
      List<String> rooms =
          Stream.of(row.substring(1, row.indexOf('|', 1)).split(","))
              .map(room -> "dev.spanmint.internal." + room.replace("`", "").strip())
              .toList();
      notLower.addAll(rooms);
      for (String room : rooms) {
        noClasses()
            .that()
            .resideInAPackage(room)
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(
                notLower.stream().filter(other -> !other.equals(room)).toArray(String[]::new))
            .check(CORE);
      }
    }
    assertThat(CORE.getPackage("dev.spanmint.internal").getSubpackagesInTree())
        .extracting(JavaPackage::getName)
        .containsExactlyInAnyOrderElementsOf(notLower);
  }

  @Test
  void noRoomKnowsTheApiAboveIt() {
    noClasses()
        .that()
        .resideInAPackage("dev.spanmint.internal..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.spanmint", "dev.spanmint.spi", "dev.spanmint.generated")
        .check(CORE);
  }

  /** {@code wrap} runs under Spring with no adapter too, so one class knows a few names of it. */
  @Test
  void theCoreKnowsNoFramework() {
    classes()
        .should()
        .onlyDependOnClassesThat(
            IN_CORE.or(
                resideInAnyPackage(
                    "",
                    "java..",
                    "dev.spanmint.annotations",
                    "io.opentelemetry.api..",
                    "io.opentelemetry.context..",
                    "com.fasterxml.jackson.core..",
                    "org.jspecify..")))
        .andShould()
        .haveNameNotMatching(
            "(?!.*(semconv|generated.Spring)).*(Mcp|Spring|Micrometer|Reactor|LangChain).*")
        .check(CORE);
  }

  @Test
  void nothingUsesTheGlobalOpenTelemetry() {
    noClasses().should().dependOnClassesThat().haveSimpleName("GlobalOpenTelemetry").check(ALL);
  }

  @Test
  void adaptersUseNothingInternal() {
    JavaClasses adapters = ALL.that(DescribedPredicate.not(IN_CORE));
    assertThat(adapters.stream().map(JavaClass::getPackageName))
        .contains(
            "dev.spanmint.sdk",
            "dev.spanmint.testing",
            "dev.spanmint.anthropic",
            "dev.spanmint.openai",
            "dev.spanmint.gemini",
            "dev.spanmint.bedrock",
            "dev.spanmint.clientsupport",
            "dev.spanmint.kotlin",
            "dev.spanmint.langchain4j",
            "dev.spanmint.mcp",
            "dev.spanmint.reactor",
            "dev.spanmint.springboot");
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.spanmint.internal..")
        .check(adapters);
  }

  @Test
  void onlyTheTablesAndTheSettingsNameAnEdition() {
    classes()
        .that()
        .haveSimpleName("Editions")
        .should()
        .onlyBeAccessed()
        .byClassesThat()
        .haveNameMatching(".*\\.(Editions|Conventions|Environment|Profiles)")
        .check(CORE);
  }

  @Test
  void noRingOfClassesIsLargerThanTwenty() {
    Map<JavaClass, Set<JavaClass>> uses = new HashMap<>();
    for (JavaClass type : CORE) {
      uses.computeIfAbsent(topLevel(type), first -> new HashSet<>())
          .addAll(
              type.getDirectDependenciesFromSelf().stream()
                  .map(each -> topLevel(each.getTargetClass().getBaseComponentType()))
                  .filter(IN_CORE)
                  .toList());
    }
    Map<JavaClass, Set<JavaClass>> reaches = new HashMap<>();
    uses.keySet().forEach(type -> reaches.put(type, reach(type, uses, new HashSet<>())));

    Set<String> largest =
        reaches.keySet().stream()
            .map(
                type ->
                    reaches.get(type).stream()
                        .filter(other -> reaches.getOrDefault(other, Set.of()).contains(type))
                        .map(JavaClass::getSimpleName)
                        .collect(toSet()))
            .max(Comparator.comparing(Set::size))
            .orElseThrow();
    assertThat(largest).hasSizeBetween(2, 20);
  }

  private static Set<JavaClass> reach(
      JavaClass from, Map<JavaClass, Set<JavaClass>> uses, Set<JavaClass> found) {
    if (found.add(from)) {
      uses.getOrDefault(from, Set.of()).forEach(next -> reach(next, uses, found));
    }
    return found;
  }

  private static JavaClass topLevel(JavaClass type) {
    return type.getEnclosingClass().map(ArchitectureTest::topLevel).orElse(type);
  }

  private static List<JavaClass> topLevelClassesIn(String name) {
    return CORE.getPackage(name).getClasses().stream()
        .filter(type -> !type.isArray())
        .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
        .toList();
  }
}
