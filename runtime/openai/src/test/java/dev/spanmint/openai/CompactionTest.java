package dev.spanmint.openai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.openai.core.JsonValue;
import com.openai.models.responses.ResponseCompactParams;
import com.openai.services.blocking.ResponseService;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CompactionTest extends ClientFixture {
  private static final String COMPACTED =
      "{'id':'r1','object':'response.compaction','output':[{'type':'message','role':'user','content':'Hi'},{'type':'web_search_call'},{'type':'compaction','encrypted_content':'sealed'}],'usage':{'input_tokens':1000,'output_tokens':500,'total_tokens':1500}}";

  @BeforeEach
  void clientCanCompact() {
    assumeTrue(
        Arrays.stream(ResponseService.class.getMethods())
            .anyMatch(method -> method.getName().equals("compact")));
  }

  @Test
  void isPricedWithoutTheItemsThatItRepeats() {
    server.reply(COMPACTED);

    client.responses().compact(ResponseCompactParams.builder().model("gpt-5").input("Hi").build());

    assertThat(telemetry.attributes("chat gpt-5")).containsEntry("spanmint.cost_usd", 0.00625);
  }

  @Test
  void hasNoCostInATierThatTheReplyDoesNotConfirm() {
    server.reply(COMPACTED);

    client
        .responses()
        .compact(
            ResponseCompactParams.builder()
                .model("gpt-5")
                .putAdditionalBodyProperty("service_tier", JsonValue.from("priority"))
                .build());

    assertThat(telemetry.attributes("chat gpt-5"))
        .containsEntry("spanmint.unpriced_reason", "incomplete_usage");
  }
}
