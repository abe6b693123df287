CREATE TABLE lessons_passed (
    user_id BIGINT NOT NULL,
    lesson INTEGER NOT NULL,
    passed_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, lesson)
);
