package dev.spanmint.processor.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.spanmint.processor.conventions.KeyType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeyRulesTest {
  private final KeyRules rules = new KeyRules(CheckOptions.DEFAULT, namespace -> List.of());

  @ParameterizedTest
  @CsvSource({
    "gen_ai.usage.input,          UNKNOWN_ATTRIBUTE, gen_ai.usage.input_tokens",
    "gen_ai.model,                UNKNOWN_ATTRIBUTE, gen_ai.request.model",
    "gen_ai.temperature,          UNKNOWN_ATTRIBUTE, gen_ai.request.temperature",
    "gen_ai.provider,             UNKNOWN_ATTRIBUTE, gen_ai.provider.name",
    "gen_ai.response.finish_reason, UNKNOWN_ATTRIBUTE, gen_ai.response.finish_reasons",
    "genai.reqest.modle,          UNKNOWN_ATTRIBUTE, gen_ai.request.model",
    "gen_ai.usage.promt_tokens,   UNKNOWN_ATTRIBUTE, gen_ai.usage.input_tokens",
    "genai.system,                UNKNOWN_ATTRIBUTE, gen_ai.provider.name",
    "gen_ai.system,               RETIRED_ATTRIBUTE, gen_ai.provider.name",
    "gen_ai.usage.prompt_tokens,  RETIRED_ATTRIBUTE, gen_ai.usage.input_tokens",
    "promptTokens,                RETIRED_ATTRIBUTE, gen_ai.usage.input_tokens",
    "finish_reason,               RETIRED_ATTRIBUTE, gen_ai.response.finish_reasons",
    "llm.request.model,           RETIRED_ATTRIBUTE, gen_ai.request.model",
    "llm.usage.prompt_tokens,     RETIRED_ATTRIBUTE, gen_ai.usage.input_tokens",
    "http.reqest.method,          SUSPECT_ATTRIBUTE, http.request.method",
    "http_request_method,         SUSPECT_ATTRIBUTE, http.request.method",
    "http.response.statusCode,    SUSPECT_ATTRIBUTE, http.response.status_code",
    "server.adress,               SUSPECT_ATTRIBUTE, server.address",
    "server.prot,                 SUSPECT_ATTRIBUTE, server.port",
    "eror.type,                   SUSPECT_ATTRIBUTE, error.type",
    "sesion.id,                   SUSPECT_ATTRIBUTE, session.id",
    "openai.api.typ,              SUSPECT_ATTRIBUTE, openai.api.type"
  })
  void namesTheKeyToUse(String key, Tag tag, String meant) {
    Finding finding = check(key).orElseThrow();

    assertThat(finding.tag()).isEqualTo(tag);
    assertThat(finding.message()).containsPattern("(mean|Use) \"" + meant + "\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "user.tier",
        "shop.cart.size",
        "user.ip",
        "user.role",
        "userId",
        "session_id",
        "post.id",
        "cost.type",
        "threat.id",
        "film.name",
        "message.id",
        "state",
        "tool.name",
        "model",
        "request.model",
        "llm.model_name",
        "llm.input_messages",
        "genai.team",
        "mcp_server",
        "tcp.session.id",
        "gcp.session.id",
        "rpc.method.name",
        "",
        ".",
        "gen_ai"
      })
  void leavesAnApplicationsKeyAlone(String key) {
    assertThat(check(key)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "gen_ai.provider.name,  antropic,     anthropic",
    "gen_ai.provider.name,  aws_bedrock,  aws.bedrock",
    "gen_ai.provider.name,  azure.openai, azure.ai.openai",
    "gen_ai.operation.name, embedding,    embeddings",
    "gen_ai.operation.name, caht,         chat",
    "gen_ai.provider.name,  openrouter,",
    "gen_ai.provider.name,  mistral_ai,",
    "gen_ai.operation.name, play,",
    "gen_ai.operation.name, revoke_agent,",
    "gen_ai.request.model,  antropic,"
  })
  void suspectsOnlyNearMissesOfValues(String key, String value, String meant) {
    assertThat(rules.checkValue(key, value).map(f -> f.text().replaceAll(".*mean \"|\"\\?", "")))
        .isEqualTo(Optional.ofNullable(meant));
  }

  @ParameterizedTest
  @CsvSource({
    "tenantId, tenant_id",
    "baseURL, base_url",
    "userIDHash, user_id_hash",
    "s3Key, s3_key"
  })
  void methodOfASetIsItsKeyInSnakeCase(String method, String words) {
    assertThat(DeclaredSet.Member.of("acme", method, KeyType.STRING).key())
        .isEqualTo("acme." + words);
  }

  @Test
  void setClosesItsNamespaceAndNoOther() {
    assertThat(check("acme.eu.tenant")).isEmpty();
    declare("acme.eu", "tenantId");
    declare("acme.eu", "region");

    assertThat(check("acme.eu.tenant_id")).isEmpty();
    assertThat(check("acme.eu.region")).isEmpty();
    assertThat(check("acme.us.anything")).isEmpty();
    assertThat(List.of("acme.eu.tenant", "acme.eu.tenantId", "Acme_EU_tenant_id"))
        .allSatisfy(
            key -> assertThat(check(key).orElseThrow().text()).endsWith("\"acme.eu.tenant_id\"?"));
  }

  @Test
  void setInACoreNamespaceLeavesTheCoreKeysValid() {
    declare("user", "tier");

    assertThat(check("user.id")).isEmpty();
    assertThat(check("user.teir")).isPresent();
  }

  @Test
  void showsWhatIsInvisibleAndCutsWhatIsLong() {
    assertThat(check("gen_ai.tool.n\u0430me\033\n").orElseThrow().text())
        .startsWith("\"gen_ai.tool.n\\u0430me\\u001b\\u000a\" is not");
    assertThat(check("gen_ai." + "x.".repeat(30_000)).orElseThrow().text()).hasSizeLessThan(400);
  }

  @Test
  void readsTheProcessorsOptions() {
    assertThat(CheckOptions.ofProcessor(Map.of())).isEqualTo(CheckOptions.DEFAULT);
    assertThat(
            CheckOptions.ofProcessor(Map.of("spanmint.check", " OFF", "spanmint.allow", "a, b.*,")))
        .isEqualTo(new CheckOptions(false, List.of("a", "b.*")));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> CheckOptions.ofProcessor(Map.of("spanmint.check", "of")))
        .withMessageContaining("\"of\"");
  }

  private void declare(String namespace, String method) {
    rules.declare(
        new DeclaredSet(
            "Set", namespace, List.of(DeclaredSet.Member.of(namespace, method, KeyType.STRING))));
  }

  private Optional<Finding> check(String key) {
    return rules.checkKey(key, null, () -> "here");
  }
}
