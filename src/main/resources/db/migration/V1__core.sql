-- Times are milliseconds since the epoch, in UTC. Keys and ids are of the "exact" type, which compares byte by byte.

-- Work that waits for its time.
create table timer (
    id ${exact}(24) not null primary key,
    topic ${exact}(16) not null,
    due_at bigint not null
) ${narrow};
create index timer_by_time on timer (due_at);

-- Work that can start now. The key is the order of service, so a claim reads it without sorting. A row stands for
-- all that "ids" lists, with spaces between; "id" is the last of those.
create table ready (
    lane ${exact}(80) not null,
    due_at bigint not null,
    id ${exact}(24) not null,
    expires_at bigint not null,
    ids ${exact}(1600) not null,
    primary key (lane, due_at, id)
) ${narrow};
create index ready_by_expiry on ready (expires_at);

-- Work that somebody has claimed, with its place in the lane in case it comes back.
create table lease (
    token ${exact}(24) not null primary key,
    lane ${exact}(80) not null,
    due_at bigint not null,
    expires_at bigint not null,
    ids ${exact}(1600) not null,
    holder ${exact}(64) not null,
    claimed_at bigint not null,
    held_until bigint not null
) ${narrow};

create table counter (
    name ${exact}(64) not null,
    stripe int not null,
    total bigint not null,
    primary key (name, stripe)
) ${narrow};

create table idempotency (
    id ${exact}(43) not null primary key,
    request ${exact}(43) not null,
    answer mediumtext not null,
    created_at bigint not null
) ${wide};
create index idempotency_by_age on idempotency (created_at);

create table message (
    id ${exact}(24) not null primary key,
    recipient ${exact}(20) not null,
    sender varchar(20),
    body text not null,
    template varchar(64),
    params mediumtext,
    route ${exact}(8) not null,
    confirms_opt_out boolean not null,
    code_seed ${exact}(24),
    campaign ${exact}(24),
    sending_window text,
    kind ${exact}(16) not null,
    provider ${exact}(40),
    reference ${exact}(512),
    created_at bigint not null,
    ttl bigint not null,
    status ${exact}(16) not null,
    reason varchar(255),
    attempts int not null,
    retries int not null,
    unknowns int not null,
    in_doubt boolean not null,
    failed_at ${exact}(40),
    parts_sent int not null,
    send_at bigint not null,
    due_at bigint not null,
    expires_at bigint not null,
    updated_at bigint not null
) ${wide};
create index message_by_status on message (status, id);
create index message_by_recipient on message (recipient, id);
create index message_by_reference on message (reference, id);
create index message_by_campaign on message (campaign, id);

create table attempt (
    message_id ${exact}(24) not null,
    number int not null,
    provider ${exact}(40) not null,
    started_at bigint not null,
    outcome ${exact}(16) not null,
    detail varchar(255),
    primary key (message_id, number)
) ${narrow};

-- What all nodes share about a provider. "next_send" is in nanoseconds, so that a high rate is still exact.
create table provider (
    name ${exact}(40) not null primary key,
    paused boolean not null default false,
    rests int not null default 0,
    rest_until bigint not null default 0,
    next_send bigint not null default 0,
    error varchar(255),
    error_at bigint not null default 0,
    failing boolean not null default false
) ${narrow};

-- A provider's id for a message or a segment. The answer to the send gives "message_id", and a receipt gives "fate".
create table part (
    provider ${exact}(40) not null,
    id ${exact}(64) not null,
    message_id ${exact}(24),
    answered boolean not null default false,
    unmatched boolean not null default false,
    fate ${exact}(16),
    detail varchar(255),
    of_segment boolean not null default false,
    created_at bigint not null,
    primary key (provider, id)
) ${narrow};
create index part_by_message on part (message_id, created_at);

create table inbound (
    id ${exact}(24) not null primary key,
    origin ${exact}(43) not null,
    provider ${exact}(40) not null,
    sender varchar(32) not null,
    recipient varchar(32) not null,
    body text not null,
    received_at bigint not null
) ${wide};
create unique index inbound_by_origin on inbound (origin);
create index inbound_by_sender on inbound (sender, id);

-- The pieces of long replies, for ten minutes.
create table inbound_piece (
    chain ${exact}(43) not null,
    number int not null,
    body text not null,
    joined boolean not null,
    provider ${exact}(40) not null,
    sender varchar(32) not null,
    recipient varchar(32) not null,
    received_at bigint not null,
    primary key (chain, number)
) ${wide};

create table opt_out (
    id ${exact}(24) not null primary key,
    phone ${exact}(20) not null,
    scope ${exact}(16) not null,
    source ${exact}(16) not null,
    created_at bigint not null
) ${narrow};
create unique index opt_out_by_phone on opt_out (phone);

-- "terms", "summary" and "audiences" are JSON.
create table campaign (
    id ${exact}(24) not null primary key,
    stage ${exact}(16) not null,
    terms text not null,
    summary mediumtext,
    audiences mediumtext not null,
    send_at bigint not null,
    allowance int not null,
    next_turn_micros bigint not null,
    fed_at bigint not null,
    busy_millis bigint not null,
    created_at bigint not null,
    started_at bigint,
    ended_at bigint
) ${wide};
create index campaign_by_stage on campaign (stage, id);

-- A row of the uploaded file. Only one that is to be sent has an audience, and it has a message once its turn has come.
create table campaign_row (
    campaign ${exact}(24) not null,
    line int not null,
    phone varchar(64) not null,
    body text not null,
    params mediumtext,
    audience int,
    skipped ${exact}(16),
    detail varchar(255),
    message_id ${exact}(24),
    primary key (campaign, line)
) ${narrow};
create index campaign_row_by_audience on campaign_row (campaign, audience, line);

-- The code itself is stored nowhere: it follows from the seed and the installation's secret.
create table verification (
    id ${exact}(24) not null primary key,
    number bigint not null,
    phone ${exact}(20) not null,
    seed ${exact}(24) not null,
    status ${exact}(16) not null,
    created_at bigint not null
) ${narrow};
create unique index verification_by_number on verification (number);
create index verification_by_phone on verification (phone, created_at);
create index verification_by_age on verification (created_at);

-- The id is the number, and "checks" has the times of its latest checks.
create table checked_phone (
    id ${exact}(20) not null primary key,
    checks varchar(100) not null,
    verified_until bigint not null,
    keep_until bigint not null
) ${narrow};
create index checked_phone_by_age on checked_phone (keep_until);

create table merchant (
    slug ${exact}(64) not null primary key,
    name varchar(200) not null,
    mode ${exact}(16) not null,
    rate double,
    open boolean not null,
    paused_until bigint,
    hours text,
    time_zone varchar(64),
    preparation_time bigint,
    accept_within bigint not null,
    max_orders_per_phone int not null,
    require_verified_phone boolean not null,
    notifications text not null,
    last_number int not null,
    next_decision_micros bigint not null,
    created_at bigint not null
) ${wide};

create table orders (
    id ${exact}(24) not null primary key,
    merchant ${exact}(64) not null,
    number int not null,
    phone ${exact}(20) not null,
    items mediumtext not null,
    currency varchar(3),
    note text,
    reference ${exact}(512),
    details mediumtext not null,
    created_at bigint not null,
    admitted_at bigint,
    expires_at bigint not null,
    reservations mediumtext,
    status ${exact}(16) not null,
    reason varchar(32),
    reason_note text,
    ready_in bigint,
    claim_token ${exact}(24),
    history mediumtext not null,
    updated_at bigint not null default 0
) ${wide};
create index orders_by_merchant on orders (merchant, id);
create index orders_by_status on orders (status, id);
create index orders_by_merchant_status on orders (merchant, status, id);
create index orders_by_phone on orders (phone, id);

-- What screening stopped has no admitted_at, so a flood from one number does not slow the count of its orders.
create index orders_by_customer on orders (phone, merchant, admitted_at);

-- A scope is a merchant's slug, or * for all merchants.
create table stock (
    scope ${exact}(64) not null,
    sku ${exact}(256) not null,
    id ${exact}(24) not null,
    available bigint,
    per_customer bigint,
    sold_out boolean not null,
    primary key (scope, sku)
) ${narrow};
create index stock_by_age on stock (scope, id);

-- How much each customer holds of a stock that has a limit for each customer.
create table purchase (
    stock ${exact}(24) not null,
    phone ${exact}(20) not null,
    units bigint not null,
    primary key (stock, phone)
) ${narrow};

create table blocked_number (
    scope ${exact}(64) not null,
    phone ${exact}(20) not null,
    id ${exact}(24) not null,
    created_at bigint not null,
    primary key (scope, phone)
) ${narrow};
create index blocked_number_by_age on blocked_number (scope, id);

-- A key is 256 random bits, so a plain digest is as hard to reverse as a slow hash.
create table api_key (
    id ${exact}(24) not null primary key,
    digest ${exact}(43) not null,
    hint ${exact}(16) not null,
    name varchar(100) not null,
    role ${exact}(16) not null,
    merchant ${exact}(64),
    created_at bigint not null
) ${wide};
create unique index api_key_by_digest on api_key (digest);

-- A browser that has signed in to the console. "seal" ties a session to the configured admin key, which has no row.
create table console_session (
    id ${exact}(43) not null primary key,
    key_id ${exact}(24) not null,
    seal ${exact}(43) not null,
    expires_at bigint not null
) ${narrow};

-- The counters at the start of each minute of the last day, for the console's charts.
create table traffic (
    taken_at bigint not null primary key,
    orders bigint not null,
    messages bigint not null,
    sent bigint not null,
    failed bigint not null,
    orders_waiting bigint not null,
    messages_waiting bigint not null
) ${narrow};

create table webhook (
    id ${exact}(24) not null primary key,
    url varchar(2000) not null,
    events varchar(2000) not null,
    secret ${exact}(64) not null,
    enabled boolean not null,
    created_at bigint not null
) ${wide};

-- One event for one webhook. The body is kept as it is signed, and the attempts as JSON.
create table delivery (
    id ${exact}(24) not null primary key,
    webhook_id ${exact}(24) not null,
    type ${exact}(40) not null,
    body mediumtext not null,
    status ${exact}(16) not null,
    failures int not null,
    attempts text not null,
    due_at bigint not null,
    expires_at bigint not null,
    created_at bigint not null,
    updated_at bigint not null default 0
) ${wide};
create index delivery_by_webhook on delivery (webhook_id, id);
create index delivery_by_status on delivery (webhook_id, status, id);

-- Every migration ends by setting "version" to its number. It raises "compatible_from" only when a node built for
-- an earlier version could no longer run on the result.
create table installation (
    id ${exact}(24) not null primary key,
    version int not null,
    compatible_from int not null
) ${narrow};
insert into installation values ('${installation}', 1, 1);
