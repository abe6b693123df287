"""The rules of each way to compete, and how results are scored and dated."""
