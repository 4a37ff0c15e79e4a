about:
  en: One member answers a question from the code and the web, and another checks the answer. No code changes.
  zh-CN: 一名成员依据代码和网络资料回答问题，另一名成员核查。不改动代码。
artifactsOnly: true

members:
  - { name: researcher, role: researcher, tools: [read, glob, grep, bash, web_search] }
  - { name: reviewer, role: reviewer }

tasks:
  - id: research
    title: { en: Research the question, zh-CN: 调研问题 }
    role: researcher
    artifacts: RESEARCH.md
    objective: { en: Answer the goal with evidence., zh-CN: 用证据回答目标中的问题。 }
    acceptance:
      en: [The answer comes first, Each claim cites a file and line or an address, What is unknown is listed]
      zh-CN: [结论写在最前面, 每个论断都注明文件和行号或网址, 列出尚不清楚的地方]
  - id: review
    title: { en: Check the answer, zh-CN: 核查结论 }
    kind: review
    role: reviewer
    reviews: research
    objective: { en: Find claims that are wrong or unsupported., zh-CN: 找出错误或缺少依据的论断。 }
    acceptance:
      en: [The cited sources say what is claimed, Every part of the goal is answered]
      zh-CN: [引用的来源确实支持论断, 目标的每一部分都有回答]
