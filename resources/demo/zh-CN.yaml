# The demo's words in Chinese. They are laid over plan.yaml and script.yaml, key by key and item by item.

plan:
  goal: 根据一张开销表格结清旅行费用
  tasks:
    - title: 商定结算规则
      objective: 写明开销如何分摊、欠款如何偿还，供其他任务遵循
      acceptance: [说明零头归谁, 涵盖退款]
    - title: 按银行的写法读取金额
      objective: parseAmount 接受千位分隔和退款
      acceptance: ['1,240.50 和 -200.00 是金额', '拒绝 12,50']
    - title: 解析 CSV
      objective: 不加依赖，把表格导出的文件变成一行行字段
      acceptance: [引号内的逗号和引号原样保留, 出错时指明行号]
    - title: 公平分摊一笔开销
      objective: 把金额按整分均摊
      acceptance: [各份之和等于原金额, 退款同样分摊]
    - title: 算出谁该付给谁
      objective: 把余额变成一张简短的付款清单
      acceptance: [n 个人最多 n - 1 笔付款, 拒绝不平的余额]
    - title: 导入开销
      objective: 从 examples/trip.csv 这样的文件读取开销
      acceptance: [出错时按表格里的行号报告]
    - title: 汇总每个人的余额
      objective: 每个人已付的钱减去应摊的钱
      acceptance: [余额之和为零, 全额退款抵消原开销]
    - title: 添加 settle 命令
      objective: tally settle FILE 每行输出一笔付款
      acceptance: [示例旅行三笔付款即可结清]
    - title: 评审金额计算
      objective: 找出任何会多一分或少一分的情形
      acceptance: [代码遵循 docs/rules.md, 没有严重问题]
    - title: 编写结算文档
      description: 在 README 里展示新命令及其真实输出。

script:
  plan:
    - think: 简报里已有目录结构。我还不知道金额怎么存，真实的表格长什么样。
      say: 制定计划之前，我先读一下金额代码和示例。
    - think: 解析、分摊和结算不改同一批文件，三名成员可以同时进行。
      propose:
        summary: 先定规则，再并行完成解析、分摊和结算，最后用一条命令串起来。金额计算由没有参与编写的成员评审。我假定只有一种货币，且平均分摊。
  plan-2:
    - say: 我只是脚本，无法照你写的去做。为了让你看到修订的过程，下面是我唯一会的一项改动。
      propose:
        summary: 演示里的队长是脚本，无法照你的要求去做。这是它唯一会的改动：为新命令写一份更新日志。
        tasks:
          - { title: 建立更新日志, description: 在 CHANGELOG.md 里写明新增内容。 }
  otherRequests:
    - submit:
        {
          summary: 演示里的队长是脚本，没有别的改动可提，计划保持不变。你可以自己编辑计划，或连接自己的 DSH，让队长真正照你的话去做。,
        }
  changelog:
    - {}
    - submit: { summary: CHANGELOG.md 列出了 settle 命令和新的金额写法。 }
  rules:
    - think: 规则得贴合现状，我先看看金额怎么存，数据是什么样。
    - think: 已经按整分存了。渡轮 100.00 由三人分，零头确实存在，还有一行是退款。
      say: 示例里两种麻烦都有：除不尽的金额和退款。规则对两者都作了规定。
    - submit: { summary: docs/rules.md 里有五条规则。零头归排在前面的分摊者，退款是负的开销，最大的欠款先还。 }
  amounts:
    - say: 我先看现有的解析器。
    - think: 模式需要可选的负号和三位一组。去掉逗号之后，剩下的交给 Number。
    - run: { why: 运行新测试 }
    - say: 三个新测试都通过了。
      submit: { summary: parseAmount 接受千位分隔和开头的负号。 }
    - think: 一个已有的测试失败了，而我只跑了自己的。19.99 得到 1998，像是浮点数的问题。
      say: 检查发现了我的测试漏掉的回归。动手之前，我先确认原因。
      run: { why: 看看乘法的结果 }
    - say: '`19.99 * 100` 略小于 1999，截断就丢了一分。元和分必须始终是整数。'
      run: { why: 运行全部测试 }
    - say: 现在全部测试都通过了。
      submit: { summary: parseAmount 接受千位分隔和开头的负号。它拼接数字而不做乘法，金额不再经过小数。 }
  csv:
    - think: 我该看看真实的导出文件用到了 CSV 的哪些写法。
    - say: 金额和说明里都有带引号的逗号，不能直接按逗号切分。我逐个字段读取。
      run: { why: 运行 CSV 测试 }
    - submit: { summary: src/csv.js 的 parseCsv(text) 返回一行行字符串。它处理引号和 CRLF，遇到多余的引号会指明行号。 }
  split:
    - think: 规则说明了零头归谁，我先读规则。
    - think: 向下取整会让退款偏离零。截断则让退款与原开销恰好对称。
      say: 我不挑例子，而是测试 -5.00 到 5.00 的每个金额，由一到七人分摊。
      run: { why: 运行分摊测试 }
    - submit: { summary: 'src/split.js 的 split(cents, sharers) 给出的各份之和总是等于原金额，退款也一样。' }
  settle:
    - think: 付款的顺序由规则决定。
    - think: 每笔付款至少结清一个人，上限由此而来。不平的输入会死循环，所以必须抛错。
      run: { why: 运行结算测试 }
    - submit:
        {
          summary: 'src/settle.js 的 settle(balances) 接收 [name, cents]，给出 { from, to, cents } 付款，最大的欠款在前。',
        }
  import:
    - say: 两个解析器都已合入。我看看它们返回什么。
    - think: 人们会到表格里找错，而那里表头是第 1 行。
      run: { why: 运行全部测试 }
    - submit:
        {
          summary: 'src/expenses.js 的 readExpenses(text) 给出 { what, cents, paidBy, sharedBy }。出错时指明表格里的行号。',
        }
  balances:
    - think: 份额来自 split，我得知道它的顺序。
    - think: 付款人不一定参与分摊，所以付款和分摊分开记。用 Map，任何名字都安全。
      run: { why: 运行余额测试 }
    - submit: { summary: src/balances.js 的 balancesOf(expenses) 给出从名字到分的 Map。正数表示应收。 }
  command:
    - say: 三个部分都齐了。命令只需把它们串起来。
    - run: { why: 结算示例旅行 }
    - say: 四个人，三笔付款，都付给垫了木屋钱的那位。
      submit: { summary: tally settle FILE 每行输出一笔付款。有一个测试用 examples/trip.csv 运行它。 }
  review:
    - think: 解析、分摊和付款都可能丢一分钱。我对照规则逐个读。
    - say: 读下来没有问题。解析已经错过一次，所以我不轻信，把 1,000.00 以内的每个金额都试一遍。
      run: { why: 把每个金额转成文本再读回 }
    - submit: { summary: '代码遵循全部五条规则。-1,000.00 到 1,000.00 的每个金额，输出后再读回都不变。' }
  readme:
    - say: 示例的输出我从真实的运行里取。
      run: { why: 获取真实输出 }
    - {}
    - submit: { summary: README 展示了 settle 命令及其真实输出，并链接到规则。 }
